<!-- Turning by exactly half a circle goes the way that crosses north, and 360 is not 0. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">90</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="relative">180</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
    <fire>
      <direction type="absolute">270</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="relative">-180</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
    <fire>
      <direction type="absolute">180</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="absolute">360</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
    <fire>
      <direction type="absolute">180</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="absolute">0</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
    <fire>
      <direction type="absolute">180</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="absolute">720</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
    <fire>
      <direction type="absolute">180</direction>
      <speed>3</speed>
      <bullet>
        <action>
          <changeDirection><direction type="absolute">-360</direction><term>20</term></changeDirection>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
