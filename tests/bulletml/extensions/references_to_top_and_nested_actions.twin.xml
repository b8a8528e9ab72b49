<bulletml>
  <action label="top1">
    <fire><bullet/></fire>
    <wait>2</wait>
  </action>
  <action label="top2">
    <fire><bullet/></fire>
    <wait>2</wait>
    <fire><speed>2</speed><bullet/></fire>
    <wait>3</wait>
    <fire><speed>4</speed><bullet/></fire>
    <wait>1</wait>
    <fire><speed>6</speed><bullet/></fire>
  </action>
</bulletml>
