<bulletml type="vertical">
  <action label="top">
    <repeat><times>9</times><action>
      <fireRef label="shot"><param>20 + $rand * 5</param></fireRef>
      <wait>7</wait>
    </action></repeat>
  </action>
  <action label="topMove">
    <changeSpeed><speed>0.5</speed><term>45</term></changeSpeed>
    <changeDirection><direction type="absolute">90</direction><term>35</term></changeDirection>
  </action>
  <fire label="shot">
    <direction type="sequence">40</direction>
    <bullet>
      <speed>1.5</speed>
      <action>
        <changeDirection><direction>0</direction><term>$1</term></changeDirection>
        <accel><vertical>1</vertical><term>12</term></accel>
        <wait>$1</wait>
        <actionRef label="burst"><param>2</param></actionRef>
      </action>
    </bullet>
  </fire>
  <action label="burst">
    <repeat><times>$1</times><action>
      <fire><direction type="relative">90</direction><bullet/></fire>
      <wait>4</wait>
    </action></repeat>
    <vanish/>
  </action>
</bulletml>
