<?xml version="1.0"?>
<!DOCTYPE bulletml SYSTEM "absent.dtd" [<!ELEMENT sprite EMPTY>]>
<!-- The DOCTYPE is skipped, with its subset. A formula may hold comments, CDATA and character references. -->
<bulletml>
  <action label="top">
    <fire><speed>1 <!-- and --> + <![CDATA[2]]> &#42; 2</speed><bullet/></fire>
  </action>
</bulletml>
