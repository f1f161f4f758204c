<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- A few rules that most Java courses share. Replace this file with your course's own. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="LineLength">
    <property name="max" value="100"/>
  </module>
  <module name="TreeWalker">
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="MethodName"/>
    <module name="MissingJavadocMethod">
      <property name="scope" value="public"/>
    </module>
  </module>
</module>
