<!-- The cycle passes through a repeat and an inline action, and is entered at two places. -->
<!-- frames: 2500 -->
<bulletml>
  <action label="top1">
    <actionRef label="left"><param>2</param></actionRef>
  </action>
  <action label="top2">
    <wait>1</wait>
    <fire><bullet><actionRef label="right"/></bullet></fire>
  </action>
  <action label="left">
    <changeSpeed><speed>$1</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <repeat>
      <times>3</times>
      <action>
        <changeDirection><direction type="relative">3</direction><term>1</term></changeDirection>
        <action>
          <actionRef label="right"><param>$1/2</param><param>3</param></actionRef>
        </action>
        <vanish/>
      </action>
    </repeat>
  </action>
  <action label="right">
    <changeSpeed><speed>$1+$3</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <actionRef label="left"><param>$2</param></actionRef>
  </action>
</bulletml>
