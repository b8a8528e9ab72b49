<!-- Vanishes after two frames. -->
<bulletml>
  <action label="top"><wait>2</wait><vanish/></action>
</bulletml>
