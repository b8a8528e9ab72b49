<!-- Absolute directions lose 90 degrees, and the axes of an accel change places. -->
<bulletml type="horizontal">
  <action label="top">
    <accel><horizontal>2</horizontal><vertical>-1</vertical><term>10</term></accel>
    <fire><direction type="absolute">30</direction><bullet/></fire>
    <wait>15</wait>
    <accel><horizontal type="relative">-3</horizontal><term>5</term></accel>
    <fire><direction type="relative">0</direction><speed type="relative">0</speed><bullet/></fire>
    <wait>3</wait>
    <accel><vertical type="sequence">0.25</vertical><term>10</term></accel>
    <changeDirection><direction type="absolute">120</direction><term>20</term></changeDirection>
    <fire><direction>15</direction><bullet/></fire>
  </action>
</bulletml>
