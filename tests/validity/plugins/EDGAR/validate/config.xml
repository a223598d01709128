<DisclosureSystems>
  <DisclosureSystem
    names="A stand-in for the Filer Manual|efm-pragmatic"
    description="Arelle's own checks of a page's HTML, which the SEC's plug-in switches on too"
    validationType="EFM"
    exclusiveTypesPattern="EFM|GFM|HMRC|SBR.NL|FERC"
    defaultXmlLang="en-US"
    defaultLanguage="English"
    validateEntryText="true"
    allowedExternalHrefPattern="https?://www.sec.gov/Archives/edgar/data/"
    allowedImageTypes='{"data-scheme": false, "img-file-extensions": ["gif", "jpg"], "mime-types": []}'
    identifierSchemePattern="^http://www\.sec\.gov/CIK$"
    identifierValuePattern="^[0-9]{10}$"
    identifierValueName="CIK"
  />
</DisclosureSystems>
