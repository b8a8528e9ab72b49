<bulletml>
  <action label="top"><wait>0</wait></action>
</bulletml>
