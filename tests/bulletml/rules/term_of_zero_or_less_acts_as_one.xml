<!-- Such a change is complete in the next frame. A rate is still multiplied by the term itself. -->
<bulletml>
  <action label="top">
    <changeSpeed><speed>4</speed><term>0</term></changeSpeed>
    <fire><speed type="relative">0</speed><bullet/></fire>
    <wait>3</wait>
    <changeDirection><direction type="absolute">90</direction><term>-5</term></changeDirection>
    <wait>3</wait>
    <accel><horizontal>-2</horizontal><term>0</term></accel>
    <wait>3</wait>
    <changeSpeed><speed type="sequence">1</speed><term>-2</term></changeSpeed>
    <wait>3</wait>
    <changeDirection><direction type="sequence">20</direction><term>0</term></changeDirection>
    <wait>3</wait>
    <accel><vertical type="sequence">1</vertical><term>-2</term></accel>
  </action>
</bulletml>
