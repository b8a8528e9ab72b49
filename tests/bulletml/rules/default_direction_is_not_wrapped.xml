<!-- From the right of the target, plain aim is negative. So this bullet is a turn further round, and unwinds it. -->
<bulletml>
  <action label="top">
    <accel><horizontal>20</horizontal><term>1</term></accel>
    <wait>10</wait>
    <fire>
      <bullet>
        <action>
          <changeDirection><direction type="sequence">-30</direction><term>10</term></changeDirection>
          <wait>10</wait>
          <changeDirection><direction type="absolute">350</direction><term>30</term></changeDirection>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
