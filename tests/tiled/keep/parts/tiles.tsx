<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="../art/tiles.png" trans="ff00ff" width="54" height="36"/>
 <tile id="1" type="Stone">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="cost" type="float" value="2.5"/>
   <property name="solid" type="bool" value="false"/>
   <property name="sound" value="splash"/>
  </properties>
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="5" duration="300"/>
  </animation>
 </tile>
 <tile id="4" type="Guard">
  <properties>
   <property name="hp" type="int" value="40"/>
   <property name="mood" value="wary"/>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
</tileset>
