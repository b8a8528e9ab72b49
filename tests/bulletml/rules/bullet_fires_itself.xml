<!-- Each generation first runs and moves in the frame after it was fired. -->
<bulletml>
  <action label="top">
    <fire><bulletRef label="fork"><param>40</param></bulletRef></fire>
  </action>
  <bullet label="fork">
    <speed>2</speed>
    <action>
      <wait>14</wait>
      <fire>
        <direction type="relative">$1</direction>
        <bulletRef label="fork"><param>$1/2</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">-$1</direction>
        <bulletRef label="fork"><param>$1/2</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
