<!-- Both return to their caller. -->
<bulletml>
  <action label="top1">
    <fire><bullet/></fire>
    <wait>2</wait>
  </action>
  <action label="top2">
    <actionRef label="top1"/>
    <action label="nested">
      <fire><speed>$1+1</speed><bullet/></fire>
    </action>
    <wait>3</wait>
    <actionRef label="nested"><param>3</param></actionRef>
    <wait>1</wait>
    <fire><speed>6</speed><bullet/></fire>
  </action>
</bulletml>
