<!-- Gains 4 in speed over 4 frames, of which it waits for only one. -->
<bulletml>
  <action label="top">
    <changeSpeed><speed type="relative">4</speed><term>4</term></changeSpeed>
    <wait>1</wait>
  </action>
</bulletml>
