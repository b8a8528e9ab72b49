<bulletml>
  <action label="top">
    <fire><direction>0</direction><bullet/></fire>
    <fire><direction type="absolute">0</direction><bullet/></fire>
    <changeDirection><direction>0</direction><term>5</term></changeDirection>
  </action>
</bulletml>
