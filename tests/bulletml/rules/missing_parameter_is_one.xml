<!-- Inline elements see the enclosing parameters, a reference passes only its own, and the rest are 1. -->
<bulletml>
  <action label="top">
    <fire><speed>$3+1</speed><bullet/></fire>
    <actionRef label="outer"><param>3</param><param>40</param><param>7</param><param>8</param></actionRef>
  </action>
  <action label="outer">
    <fire>
      <direction type="absolute">$2</direction>
      <bullet>
        <speed>$1</speed>
        <action>
          <wait>2</wait>
          <fire><speed>$3+$9</speed><bullet/></fire>
        </action>
      </bullet>
    </fire>
    <actionRef label="inner"><param>$2</param></actionRef>
    <fireRef label="shot"/>
  </action>
  <action label="inner">
    <fire><direction type="absolute">$1*2</direction><speed>$2*2</speed><bullet/></fire>
  </action>
  <fire label="shot">
    <direction type="absolute">$1*200</direction>
    <bulletRef label="slow"><param>$1/2</param></bulletRef>
  </fire>
  <bullet label="slow"><speed>$1+$2</speed></bullet>
</bulletml>
