"""The names of countries, states, provinces and exchanges, with the codes that filings use.

A row holds its codes, then names separated by semicolons; `--` stands for no code.
"""


def countries() -> dict[str, str]:
    """ISO 3166-1 codes by name."""
    return _read(_COUNTRIES, codes=2)


def states_and_provinces() -> dict[str, str]:
    """Postal codes of US states and territories and of Canadian provinces, by name."""
    return _read(_STATES) | _read(_PROVINCES, codes=2)


def edgar_places() -> dict[str, str]:
    """EDGAR's own codes for countries and Canadian provinces, by name."""
    return _read(_COUNTRIES + _PROVINCES, codes=2, column=1)


def exchanges() -> dict[str, str]:
    """EDGAR's codes for national securities exchanges, by name."""
    return _read(_EXCHANGES)


def _read(table: str, codes: int = 1, column: int = 0) -> dict[str, str]:
    rows = (line.split(maxsplit=codes) for line in table.splitlines())
    return {
        name: row[column] for row in rows if row[column] != "--" for name in row[-1].split("; ")
    }


_EXCHANGES = """\
BOX BOX Exchange; BOX
BX Nasdaq BX
C2 Cboe C2 Exchange; Cboe C2
CBOE Cboe Exchange; Cboe
CboeBYX Cboe BYX Exchange; Cboe BYX
CboeBZX Cboe BZX Exchange; Cboe BZX
CboeEDGA Cboe EDGA Exchange; Cboe EDGA
CboeEDGX Cboe EDGX Exchange; Cboe EDGX
CHX Chicago Stock Exchange; NYSE Chicago
GEMX Nasdaq GEMX
IEX Investors Exchange
ISE Nasdaq ISE
MIAX Miami International Securities Exchange
MRX Nasdaq MRX
NASDAQ Nasdaq; Nasdaq Stock Market; Nasdaq Capital Market
NASDAQ Nasdaq Global Market; Nasdaq Global Select Market
NYSE New York Stock Exchange; NYSE
NYSEAMER NYSE American
NYSEArca NYSE Arca
NYSENAT NYSE National
PEARL MIAX PEARL
Phlx Nasdaq PHLX
"""

_STATES = """\
AK Alaska
AL Alabama
AR Arkansas
AS American Samoa; Samoa
AZ Arizona
CA California
CO Colorado
CT Connecticut
DC District of Columbia; Washington, D.C.
DE Delaware
FL Florida
GA Georgia
GU Guam
HI Hawaii
IA Iowa
ID Idaho
IL Illinois
IN Indiana
KS Kansas
KY Kentucky
LA Louisiana
MA Massachusetts
MD Maryland
ME Maine
MI Michigan
MN Minnesota
MO Missouri
MP Northern Mariana Islands
MS Mississippi
MT Montana
NC North Carolina
ND North Dakota
NE Nebraska
NH New Hampshire
NJ New Jersey
NM New Mexico
NV Nevada
NY New York
OH Ohio
OK Oklahoma
OR Oregon
PA Pennsylvania
PR Puerto Rico
RI Rhode Island
SC South Carolina
SD South Dakota
TN Tennessee
TX Texas
UM United States Minor Outlying Islands
UT Utah
VA Virginia
VI US Virgin Islands; Virgin Islands, US; United States Virgin Islands
VT Vermont
WA Washington
WI Wisconsin
WV West Virginia
WY Wyoming
"""

# Postal code, EDGAR code.
_PROVINCES = """\
AB A0 Alberta
BC A1 British Columbia
MB A2 Manitoba
NB A3 New Brunswick
NL A4 Newfoundland and Labrador; Newfoundland
NS A5 Nova Scotia
NT -- Northwest Territories
NU -- Nunavut
ON A6 Ontario
PE A7 Prince Edward Island
QC A8 Quebec
SK A9 Saskatchewan
YT B0 Yukon
"""

# ISO code, EDGAR code.
_COUNTRIES = """\
AD B6 Andorra
AE C0 United Arab Emirates; UAE
AF B2 Afghanistan
AG B9 Antigua and Barbuda
AI 1A Anguilla
AL B3 Albania
AM 1B Armenia
AO B7 Angola
AQ B8 Antarctica
AR C1 Argentina
AS B5 American Samoa
AT C4 Austria
AU C3 Australia
AW 1C Aruba
AX Y6 Åland Islands
AZ 1D Azerbaijan
BA 1E Bosnia and Herzegovina
BB C8 Barbados
BD C7 Bangladesh
BE C9 Belgium
BF X2 Burkina Faso
BG E0 Bulgaria
BH C6 Bahrain
BI E2 Burundi
BJ G6 Benin
BL Z0 Saint Barthélemy
BM D0 Bermuda
BN D9 Brunei Darussalam; Brunei
BO D3 Bolivia
BQ -- Bonaire, Sint Eustatius and Saba
BR D5 Brazil; Brasil
BS C5 Bahamas
BT D2 Bhutan
BV D4 Bouvet Island
BW B1 Botswana
BY 1F Belarus
BZ D1 Belize
CA Z4 Canada; Canada (Federal Level)
CC F7 Cocos (Keeling) Islands; Cocos Islands
CD Y3 Democratic Republic of the Congo
CF F0 Central African Republic
CG G0 Congo
CH V8 Switzerland
CI L7 Côte d'Ivoire; Ivory Coast
CK G1 Cook Islands
CL F3 Chile
CM E4 Cameroon
CN F4 China
CO F8 Colombia
CR G2 Costa Rica
CU G3 Cuba
CV E8 Cabo Verde; Cape Verde
CW -- Curaçao
CX F6 Christmas Island
CY G4 Cyprus
CZ 2N Czechia; Czech Republic
DE 2M Germany
DJ 1G Djibouti
DK G7 Denmark
DM G9 Dominica
DO G8 Dominican Republic
DZ B4 Algeria
EC H1 Ecuador
EE 1H Estonia
EG H2 Egypt
EH U5 Western Sahara
ER 1J Eritrea
ES U3 Spain; España
ET H5 Ethiopia
FI H9 Finland
FJ H8 Fiji
FK H7 Falkland Islands; Falkland Islands (Malvinas); Islas Malvinas; Malvinas Islands
FM 1K Micronesia
FO H6 Faroe Islands
FR I0 France
GA I5 Gabon
GB X0 United Kingdom; UK; Great Britain; Britain; England; England and Wales
GB X0 United Kingdom of Great Britain and Northern Ireland
GD J5 Grenada
GE 2Q Georgia
GF I3 French Guiana
GG Y7 Guernsey
GH J0 Ghana
GI J1 Gibraltar
GL J4 Greenland
GM I6 Gambia
GN J9 Guinea
GP J6 Guadeloupe
GQ H4 Equatorial Guinea
GR J3 Greece
GS 1L South Georgia and the South Sandwich Islands
GT J8 Guatemala
GU GU Guam
GW S0 Guinea-Bissau
GY K0 Guyana
HK K3 Hong Kong
HM K4 Heard Island and McDonald Islands
HN K2 Honduras
HR 1M Croatia
HT K1 Haiti
HU K5 Hungary
ID K8 Indonesia
IE L2 Ireland
IL L3 Israel
IM Y8 Isle of Man
IN K7 India
IO D6 British Indian Ocean Territory
IQ L0 Iraq
IR K9 Iran
IS K6 Iceland
IT L6 Italy
JE Y9 Jersey
JM L8 Jamaica
JO M2 Jordan
JP M0 Japan
KE M3 Kenya
KG 1N Kyrgyzstan
KH E3 Cambodia
KI J2 Kiribati
KM F9 Comoros
KN U7 Saint Kitts and Nevis
KP M4 North Korea; Democratic People's Republic of Korea
KR M5 South Korea; Republic of Korea; Korea, Republic of
KW M6 Kuwait
KY E9 Cayman Islands
KZ 1P Kazakhstan
LA M7 Laos; Lao People's Democratic Republic
LB M8 Lebanon
LC U9 Saint Lucia
LI N2 Liechtenstein
LK F1 Sri Lanka
LR N0 Liberia
LS M9 Lesotho
LT 1Q Lithuania
LU N4 Luxembourg
LV 1R Latvia
LY N1 Libya
MA P2 Morocco
MC O9 Monaco
MD 1S Moldova
ME Z5 Montenegro
MF Z1 Saint Martin
MG N6 Madagascar
MH 1T Marshall Islands
MK 1U North Macedonia; Macedonia
ML O0 Mali
MM E1 Myanmar
MN P0 Mongolia
MO N5 Macao; Macau
MP 1V Northern Mariana Islands
MQ O2 Martinique
MR O3 Mauritania
MS P1 Montserrat
MT O1 Malta
MU O4 Mauritius
MV N9 Maldives
MW N7 Malawi
MX O5 Mexico; United Mexican States
MY N8 Malaysia
MZ P3 Mozambique
NA T6 Namibia
NC 1W New Caledonia
NE Q4 Niger
NF Q7 Norfolk Island
NG Q5 Nigeria
NI Q3 Nicaragua
NL P7 Netherlands
NO Q8 Norway
NP P6 Nepal
NR P5 Nauru
NU Q6 Niue
NZ Q2 New Zealand
OM P4 Oman
PA R1 Panama
PE R5 Peru
PF I4 French Polynesia
PG R2 Papua New Guinea
PH R6 Philippines
PK R0 Pakistan
PL R9 Poland
PM V0 Saint Pierre and Miquelon
PN R8 Pitcairn
PR PR Puerto Rico
PS 1X Palestine
PT S1 Portugal
PW 1Y Palau
PY R4 Paraguay
QA S3 Qatar
RE S4 Réunion
RO S5 Romania
RS Z2 Serbia
RU 1Z Russian Federation; Russia
RW S6 Rwanda
SA T0 Saudi Arabia
SB D7 Solomon Islands
SC T2 Seychelles
SD V2 Sudan
SE V7 Sweden
SG U0 Singapore
SH U8 Saint Helena; Saint Helena, Ascension and Tristan da Cunha
SH U8 Saint Helena, Ascension and Tristan
SI 2A Slovenia
SJ L9 Svalbard and Jan Mayen
SK 2B Slovakia
SL T8 Sierra Leone
SM S8 San Marino
SN T1 Senegal
SO U1 Somalia
SR V3 Suriname
SS -- South Sudan
ST S9 Sao Tome and Principe
SV H3 El Salvador
SX -- Sint Maarten
SY V9 Syria; Syrian Arab Republic
SZ V6 Eswatini; Swaziland
TC W7 Turks and Caicos Islands
TD F2 Chad
TF 2C French Southern Territories
TG W2 Togo
TH W1 Thailand
TJ 2D Tajikistan
TK W3 Tokelau
TL Z3 Timor-Leste
TM 2E Turkmenistan
TN W6 Tunisia
TO W4 Tonga
TR W8 Türkiye; Turkey
TT W5 Trinidad and Tobago
TV 2G Tuvalu
TW F5 Taiwan; Taiwan, Province of China; Republic of China
TZ W0 Tanzania
UA 2H Ukraine
UG W9 Uganda
UM 2J United States Minor Outlying Islands
US X1 United States; United States of America; USA; US
UY X3 Uruguay
UZ 2K Uzbekistan
VA X4 Holy See; Vatican City
VC V1 Saint Vincent and the Grenadines; Saint Vincent
VE X5 Venezuela
VG D8 British Virgin Islands; Virgin Islands, British
VI VI US Virgin Islands; Virgin Islands, US; United States Virgin Islands
VN Q1 Viet Nam; Vietnam
VU 2L Vanuatu
WF X8 Wallis and Futuna
WS Y0 Samoa
YE T7 Yemen
YT 2P Mayotte
ZA T3 South Africa
ZM Y4 Zambia
ZW Y5 Zimbabwe
-- P8 Netherlands Antilles
-- XX Unknown
"""
