<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ ident }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata>
    <schema>IMS Content</schema>
    <schemaversion>1.1.3</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ ident }}" type="imsqti_xmlv1p2">
      <file href="{{ questions }}"/>
      <dependency identifierref="{{ ident }}_settings"/>
    </resource>
    <resource identifier="{{ ident }}_settings" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ settings }}">
      <file href="{{ settings }}"/>
    </resource>
    {# Canvas keeps only the pictures that are listed here. #}
    {% for path in pictures %}
    <resource identifier="{{ ident }}_picture_{{ loop.index }}" type="webcontent" href="{{ path }}">
      <file href="{{ path }}"/>
    </resource>
    {% endfor %}
  </resources>
</manifest>
