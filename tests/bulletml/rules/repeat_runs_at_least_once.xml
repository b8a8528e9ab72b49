<!-- It reads its count once, truncates it, and repeats whatever follows its action too. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>0</times>
      <action><fire><speed>2</speed><bullet/></fire></action>
    </repeat>
    <repeat>
      <times>-4</times>
      <action><fire><speed>3</speed><bullet/></fire></action>
    </repeat>
    <repeat>
      <times>2.9</times>
      <action>
        <fire><direction type="sequence">30</direction><bullet/></fire>
        <wait>1</wait>
      </action>
    </repeat>
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="sequence">50</direction><bullet/></fire>
      </action>
      <wait>4</wait>
      <fire><speed>4</speed><bullet/></fire>
    </repeat>
  </action>
</bulletml>
