<!-- A thread carries on from a vanish to its next wait. -->
<bulletml>
  <action label="top">
    <fire>
      <speed>2</speed>
      <bullet>
        <action>
          <wait>3</wait>
          <vanish/>
          <fire><direction type="absolute">90</direction><bullet/></fire>
          <wait>1</wait>
          <fire><direction type="absolute">0</direction><bullet/></fire>
        </action>
      </bullet>
    </fire>
    <wait>9</wait>
    <vanish/>
    <fire><direction type="absolute">270</direction><bullet/></fire>
    <wait>0</wait>
    <fire><bullet/></fire>
    <wait>1</wait>
    <fire><bullet/></fire>
  </action>
</bulletml>
