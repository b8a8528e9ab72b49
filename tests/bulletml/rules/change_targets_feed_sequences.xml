<!-- The target of a change is the last value of a sequence, unless the change is a rate. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">10</direction><speed>1</speed><bullet/></fire>
    <changeDirection><direction type="absolute">100</direction><term>10</term></changeDirection>
    <changeSpeed><speed>3</speed><term>10</term></changeSpeed>
    <fire><direction type="sequence">20</direction><speed type="sequence">1</speed><bullet/></fire>
    <wait>2</wait>
    <changeDirection><direction type="sequence">5</direction><term>4</term></changeDirection>
    <changeSpeed><speed type="sequence">0.25</speed><term>4</term></changeSpeed>
    <fire><direction type="sequence">20</direction><speed type="sequence">1</speed><bullet/></fire>
  </action>
</bulletml>
