<!-- After several full turns, a turn to a direction unwinds all but one of them. -->
<bulletml>
  <action label="top">
    <changeSpeed><speed>3</speed><term>1</term></changeSpeed>
    <changeDirection><direction type="sequence">100</direction><term>10</term></changeDirection>
    <wait>12</wait>
    <changeDirection><direction type="absolute">10</direction><term>20</term></changeDirection>
    <wait>22</wait>
    <changeDirection><direction type="sequence">-150</direction><term>10</term></changeDirection>
    <wait>12</wait>
    <changeDirection><direction type="relative">5</direction><term>20</term></changeDirection>
  </action>
</bulletml>
