<bulletml>
  <action label="top">
    <fire><direction type="absolute">100</direction><speed>2</speed><bullet/></fire>
    <fire><direction type="absolute">-40</direction><speed>2.5</speed><bullet/></fire>
    <fire><speed>3</speed><bullet/></fire>
  </action>
</bulletml>
