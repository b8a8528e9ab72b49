<!-- A bullet that turns from down to right in 4 frames and gains 6 in speed in 6, while its thread sleeps. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">180</direction>
      <speed>2</speed>
      <bullet>
        <action>
          <changeDirection><direction type="absolute">90</direction><term>4</term></changeDirection>
          <changeSpeed><speed type="relative">6</speed><term>6</term></changeSpeed>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
