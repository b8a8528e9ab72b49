<!-- An empty direction is 0, and a change without one turns to the target. -->
<bulletml>
  <action label="top">
    <fire><direction/><bullet/></fire>
    <fire><direction type="absolute"> </direction><bullet/></fire>
    <changeDirection><term>5</term></changeDirection>
  </action>
</bulletml>
