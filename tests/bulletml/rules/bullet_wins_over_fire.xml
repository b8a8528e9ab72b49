<!-- The fire's values are evaluated first, so the bullet's sequences add to them. Relative is to the firing body. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">30</direction>
      <speed>2</speed>
      <bullet>
        <direction type="sequence">45</direction>
        <speed type="sequence">1</speed>
      </bullet>
    </fire>
    <fire><direction type="absolute">30</direction><speed>5</speed><bulletRef label="own"/></fire>
    <fire><direction type="sequence">10</direction><speed type="sequence">1</speed><bullet/></fire>
  </action>
  <bullet label="own">
    <direction type="relative">20</direction>
    <speed type="relative">1</speed>
  </bullet>
</bulletml>
