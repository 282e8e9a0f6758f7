{# Moodle reads this in question/format/xml/format.php. The declaration must be the first line that is written. #}
{# HTML goes in CDATA, as the format's documentation asks. Its text is escaped already, so it cannot end the section. #}
{% macro text(html) %}<text><![CDATA[{{ html | safe }}]]></text>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for pool in quiz.pools %}
  <question type="category">
    {# The path names no context, so it goes into whichever bank the lecturer has open. Moodle sorts imported
       categories by name, hence the zero. A slash within a name is doubled. #}
    <category><text>{{ quiz.title }}/Lesson {{ "%02d" % pool.template.lesson }}/{{ pool.title | replace("/", "//") }}</text></category>
  </question>
  {% for variant in pool.variants %}
  {% set question = variant.question %}
  <question type="{{ 'multichoice' if question.options else 'numerical' }}">
    <name><text>Question {{ pool.number }}, variant {{ loop.index }}</text></name>
    <questiontext format="html">
      {{ text(variant.shown("@@PLUGINFILE@@")) }}
      {% for name, png in variant.pictures.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ png | base64 }}</file>
      {% endfor %}
    </questiontext>
    <generalfeedback format="html">{{ text(variant.solution) }}</generalfeedback>
    <defaultgrade>1</defaultgrade>
    {% if question.options %}
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    {# Letters would be confused with options such as "Model A". #}
    <answernumbering>none</answernumbering>
    <showstandardinstruction>0</showstandardinstruction>
    {% for option in question.options %}
    <answer fraction="{{ 100 if option == question.answer else 0 }}" format="html">
      {{ text(option | html) }}
      {% if option != question.answer %}
      <feedback format="html">{{ text(variant.diagnoses[option] | html) }}</feedback>
      {% endif %}
    </answer>
    {% endfor %}
    {% else %}
    <answer fraction="100">
      <text>{{ question.answer | written }}</text>
      <tolerance>{{ question.tolerance }}</tolerance>
    </answer>
    {% for mistake in question.mistakes %}
    <answer fraction="0">
      <text>{{ mistake.answer | written }}</text>
      <tolerance>{{ question.tolerance }}</tolerance>
      <feedback format="html">{{ text(mistake.diagnosis | html) }}</feedback>
    </answer>
    {% endfor %}
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
