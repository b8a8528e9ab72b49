<!-- It goes round more often than tasks may nest, and passes itself new parameters. -->
<!-- frames: 2500 -->
<bulletml>
  <action label="top">
    <actionRef label="swing"><param>90</param><param>270</param></actionRef>
  </action>
  <action label="swing">
    <changeDirection><direction type="absolute">$1</direction><term>1</term></changeDirection>
    <wait>1</wait>
    <actionRef label="swing"><param>$2+1</param><param>$1</param></actionRef>
    <vanish/>
  </action>
</bulletml>
