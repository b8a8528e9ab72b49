<bulletml>
  <action label="top"><fire><speed>5</speed><bullet/></fire></action>
</bulletml>
