<bulletml>
  <action label="top">
    <repeat><times>2</times><action><fire><speed>1 + $rank</speed><bullet/></fire><wait>2</wait></action></repeat>
  </action>
</bulletml>
