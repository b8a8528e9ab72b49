<!-- frames: 620 -->
<!-- A bullet's changes end at different times, within a wait, across a gap and after its actions, and one goes on for
     many full turns. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">10</direction><bulletRef label="curly"/></fire>
    <fire><direction type="absolute">200</direction><bulletRef label="stuck"/></fire>
  </action>
  <bullet label="curly">
    <action>
      <changeDirection><direction type="sequence">7.3</direction><term>600</term></changeDirection>
      <changeSpeed><speed>3</speed><term>7</term></changeSpeed>
      <accel><horizontal>0.5</horizontal><vertical type="sequence">-0.01</vertical><term>23</term></accel>
      <wait>300</wait>
      <changeSpeed><speed>-2</speed><term>40</term></changeSpeed>
    </action>
    <action>
      <wait>11</wait>
      <fire><direction type="relative">5</direction><speed type="relative">1</speed><bullet/></fire>
      <accel><horizontal>-1</horizontal><term>250</term></accel>
    </action>
  </bullet>
  <bullet label="stuck">
    <actionRef label="for_ever"/>
    <actionRef label="never"/>
  </bullet>
  <action label="for_ever"><wait>9</wait><actionRef label="for_ever"/></action>
  <action label="never"><changeSpeed><speed>9</speed><term>1</term></changeSpeed></action>
</bulletml>
