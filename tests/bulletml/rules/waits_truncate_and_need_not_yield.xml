<!-- A wait is truncated, and one of zero or less neither yields nor turns the clock back. -->
<bulletml>
  <action label="top">
    <wait>0</wait>
    <fire><bullet/></fire>
    <wait>-3</wait>
    <fire><speed>2</speed><bullet/></fire>
    <wait>0.99</wait>
    <fire><speed>3</speed><bullet/></fire>
    <wait>2.9</wait>
    <fire><bullet/></fire>
    <changeSpeed><speed>3</speed><term>20</term></changeSpeed>
    <wait>0-$rank*9</wait>
    <wait>0</wait>
    <fire><bullet/></fire>
    <wait>4</wait>
    <fire><bullet/></fire>
  </action>
</bulletml>
