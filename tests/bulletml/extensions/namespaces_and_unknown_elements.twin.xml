<bulletml>
  <action label="top"><fire><speed>2</speed><bullet/></fire></action>
</bulletml>
