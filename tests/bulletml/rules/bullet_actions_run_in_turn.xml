<!-- Inline actions run before references. Each starts in a later frame than the last ended, which its clock misses. -->
<bulletml>
  <action label="top">
    <fire><speed>2</speed><bulletRef label="busy"/></fire>
    <fire><direction type="absolute">90</direction><bulletRef label="waiting"/></fire>
  </action>
  <bullet label="busy">
    <actionRef label="last"/>
    <action><fire><bullet/></fire></action>
    <action/>
    <action>
      <changeSpeed><speed>6</speed><term>4</term></changeSpeed>
      <changeDirection><direction type="sequence">30</direction><term>2</term></changeDirection>
      <wait>1</wait>
      <fire><bullet/></fire>
    </action>
    <action>
      <wait>9</wait>
      <fire><bullet/></fire>
      <wait>5</wait>
    </action>
    <action>
      <fire><bullet/></fire>
      <wait>3</wait>
      <wait>0</wait>
    </action>
  </bullet>
  <bullet label="waiting">
    <action>
      <repeat>
        <times>2</times>
        <action><wait>3</wait></action>
      </repeat>
    </action>
    <action>
      <fire><bullet/></fire>
      <actionRef label="rest"/>
    </action>
    <action><fire><bullet/></fire></action>
    <action><wait>1</wait></action>
    <action>
      <fire><bullet/></fire>
      <wait>4</wait>
      <action/>
    </action>
    <action>
      <wait>4</wait>
      <fire><bullet/></fire>
    </action>
  </bullet>
  <action label="last">
    <fire><bullet/></fire>
    <wait>6</wait>
    <vanish/>
  </action>
  <action label="rest"><wait>2</wait></action>
</bulletml>
