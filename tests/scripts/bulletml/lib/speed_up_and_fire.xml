<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">180</direction>
      <bullet>
        <action>
          <changeSpeed><speed>21</speed><term>20</term></changeSpeed>
          <wait>20</wait>
          <fire><direction type="absolute">90</direction><speed type="relative">0</speed><bullet/></fire>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
