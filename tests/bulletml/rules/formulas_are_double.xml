<!-- With a rank of 0.7, ten times the rank is 7 only in double. No division is a whole number's. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>$rank*10</times>
      <action>
        <fire><direction type="sequence">360/7</direction><speed>1/2+.5*3.</speed><bullet/></fire>
        <wait>0.7*10-5</wait>
      </action>
    </repeat>
    <fire><direction type="absolute">100-20-30-(5-2)</direction><speed>12/3/2*(1+$rand)</speed><bullet/></fire>
    <fire>
      <direction type="absolute">-$rank*-100</direction>
      <speed>2
      - -1</speed>
      <bullet/>
    </fire>
    <wait>0.1*3*10</wait>
    <fire><direction type="absolute">16777217-16777216+89</direction><bullet/></fire>
  </action>
</bulletml>
