<!-- A sequence with no last value ignores its number. Defaults count as last values, and bullets inherit none. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="sequence">40</direction>
      <speed type="sequence">3</speed>
      <bullet>
        <action>
          <wait>5</wait>
          <fire><direction type="sequence">40</direction><speed type="sequence">3</speed><bullet/></fire>
          <fire><direction type="sequence">40</direction><speed type="sequence">3</speed><bullet/></fire>
        </action>
      </bullet>
    </fire>
    <fire><direction type="absolute">90</direction><speed>5</speed><bullet/></fire>
    <fire><bullet/></fire>
    <fire><direction type="sequence">40</direction><speed type="sequence">2</speed><bullet/></fire>
  </action>
</bulletml>
