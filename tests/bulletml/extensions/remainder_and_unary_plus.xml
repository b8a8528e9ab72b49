<!-- The remainder has the sign of its left side, and binds like a product. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">400%150</direction><speed>+2</speed><bullet/></fire>
    <fire><direction type="absolute">-100%30*4</direction><speed>1+7.5%2</speed><bullet/></fire>
    <fire><speed>$rank*10%4</speed><bullet/></fire>
  </action>
</bulletml>
