<!-- Each frame its bullet turns by a million full circles and a quarter. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">0</direction>
      <bullet>
        <action>
          <changeDirection><direction type="sequence">360 * 1000000 + 90</direction><term>2</term></changeDirection>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
