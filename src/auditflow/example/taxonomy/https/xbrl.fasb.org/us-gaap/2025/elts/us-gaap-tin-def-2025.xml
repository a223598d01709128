<?xml version="1.0" encoding="UTF-8"?>
<!-- Written for AuditFlow's example, with only what that filing needs. Not the publisher's file. -->
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink">
  <link:definitionLink xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="amount" xlink:href="us-gaap-2025.xsd#us-gaap_RestrictedCashCurrent"/>
    <link:loc xlink:type="locator" xlink:label="line" xlink:href="us-gaap-2025.xsd#us-gaap_RestrictedCashCurrentStatementOfFinancialPositionExtensibleEnumeration"/>
    <link:definitionArc xlink:type="arc" xlink:from="amount" xlink:to="line" xlink:arcrole="http://fasb.org/us-gaap/arcrole/concept-extensibleEnumerationLineItemLocation"/>
  </link:definitionLink>
</link:linkbase>
