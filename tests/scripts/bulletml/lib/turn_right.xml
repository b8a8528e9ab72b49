<!-- Turns clockwise by a right angle, in the next frame. -->
<bulletml>
  <action label="top">
    <changeDirection><direction type="relative">90</direction><term>1</term></changeDirection>
  </action>
</bulletml>
