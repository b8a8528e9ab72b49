<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>
