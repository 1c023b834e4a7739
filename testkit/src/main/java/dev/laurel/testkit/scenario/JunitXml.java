package dev.laurel.testkit.scenario;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.laurel.engine.yaml.Place;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Verdicts in the report format that CI servers read: a suite for each file. */
public final class JunitXml {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private JunitXml() {}

  public static String of(List<Verdict> verdicts) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      begin(xml, "testsuites", "laurel", verdicts);
      Map<String, List<Verdict>> byFile =
          verdicts.stream()
              .collect(groupingBy(v -> v.scenario().place().file(), LinkedHashMap::new, toList()));
      for (Map.Entry<String, List<Verdict>> file : byFile.entrySet()) {
        begin(xml, "testsuite", file.getKey(), file.getValue());
        for (Verdict verdict : file.getValue()) {
          write(xml, verdict);
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
    return text + "\n";
  }

  private static void begin(XMLStreamWriter xml, String tag, String name, List<Verdict> verdicts)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(tag);
    xml.writeAttribute("name", legal(name));
    xml.writeAttribute("tests", String.valueOf(verdicts.size()));
    xml.writeAttribute(
        "failures", String.valueOf(verdicts.stream().filter(v -> !v.passed()).count()));
  }

  private static void write(XMLStreamWriter xml, Verdict verdict) throws XMLStreamException {
    Place place = verdict.scenario().place();
    xml.writeCharacters("\n");
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", legal(verdict.scenario().name()));
    xml.writeAttribute("classname", legal(place.file()));
    xml.writeAttribute("file", legal(place.file()));
    xml.writeAttribute("line", String.valueOf(place.line()));
    if (!verdict.passed()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("message", legal(verdict.differences().get(1).strip()));
      xml.writeCharacters(legal(String.join("\n", verdict.differences())));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("\uFFFD");
  }
}
