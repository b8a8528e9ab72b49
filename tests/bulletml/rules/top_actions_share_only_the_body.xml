<!-- Every action whose label starts with top is a thread, with its own clock, sequences and changes. -->
<bulletml>
  <action label="top1">
    <changeDirection><direction type="absolute">90</direction><term>30</term></changeDirection>
    <repeat>
      <times>5</times>
      <action>
        <fire><direction type="sequence">10</direction><bullet/></fire>
        <wait>4</wait>
      </action>
    </repeat>
  </action>
  <action label="topshot">
    <wait>10</wait>
    <changeDirection><direction type="absolute">250</direction><term>5</term></changeDirection>
    <changeSpeed><speed>3</speed><term>8</term></changeSpeed>
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="relative">0</direction><speed type="relative">1</speed><bullet/></fire>
        <fire><direction type="sequence">-25</direction><bullet/></fire>
        <wait>3</wait>
      </action>
    </repeat>
  </action>
  <action label="stop"><vanish/></action>
</bulletml>
