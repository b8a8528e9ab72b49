<!-- Changes do not block, outlive their action, and keep the target that they were given. -->
<bulletml>
  <action label="top">
    <action>
      <changeSpeed><speed>5</speed><term>30</term></changeSpeed>
    </action>
    <changeDirection><direction>40</direction><term>30</term></changeDirection>
    <wait>10</wait>
    <changeSpeed><speed type="relative">-1</speed><term>10</term></changeSpeed>
    <fire><speed type="relative">0</speed><bullet/></fire>
    <wait>5</wait>
    <changeDirection><term>25</term><direction type="relative">-60</direction></changeDirection>
  </action>
</bulletml>
