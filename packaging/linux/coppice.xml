<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-coppice-project">
    <comment>Coppice project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="coppice"/>
    <glob pattern="*.coppice"/>
  </mime-type>
  <mime-type type="text/x-arff">
    <comment>ARFF table</comment>
    <acronym>ARFF</acronym>
    <expanded-acronym>Attribute-Relation File Format</expanded-acronym>
    <sub-class-of type="text/plain"/>
    <generic-icon name="x-office-spreadsheet"/>
    <glob pattern="*.arff"/>
  </mime-type>
</mime-info>
