<bulletml><action label="top"><wait>1</wait></action></bulletml>
