<!-- A minus before a negation changes nothing, though one before a product does. -->
<bulletml>
  <action label="top">
    <fire><speed>-(-2)</speed><bullet/></fire>
    <fire><speed>--3</speed><bullet/></fire>
    <fire><speed>-(-(-4))</speed><bullet/></fire>
    <fire><speed>-(-2*3)</speed><bullet/></fire>
    <fire><speed>-(-$rank)</speed><bullet/></fire>
    <fire><speed>0-(-7)</speed><bullet/></fire>
  </action>
</bulletml>
