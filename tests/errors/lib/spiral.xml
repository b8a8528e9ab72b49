<bulletml><action label="top"><wait>2</wait></action></bulletml>
