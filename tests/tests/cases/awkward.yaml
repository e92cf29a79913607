# For each capability of bundles/awkward: arguments as JSON text.
#   whole:   come back as they are
#   changed: come back as the second text
#   refused: give this message
names:
  whole:
    - '{"type":"a","self":"b","Self":"c","crate":"d","gen":"e","2fa":true,"$select":"f","select":"g","$ref":"h"}'
    - '{"+1":1,"-1":2,"":"a","_":"b","userId":"c","user_id":"d","user-id":"e","größe":1.5,"名前":"f","🙂":"g"}'
    - '{"a/b~c":1,"say \"{x}\" \\":"a","json":"b","slots":"c","value":"d","title":"e"}'
    - '{"sign":"+","result":"Err","option":{"Some":"a"},"string":{"extra":"b","more":1}}'
    - '{"sign":"","input":{"vec":[]},"capability":"Box","first":{"a":"x"},"second":{"b":1}}'
    - '{"sign":"a_b"}'
  refused:
    '{"tpye":"a"}': 'unknown property `tpye`; did you mean `type`?'
    '{"a/b~c":"1"}': '/a~1b~0c: expected an integer, found `"1"`'
    '{"result":"ok"}': '/result: expected one of `"Ok"`, `"Err"`, found `"ok"`; did you mean `"Ok"`?'
    '{"second":{"zzz":1}}': '/second: unknown property `zzz`; the properties are `b`'
unions:
  whole:
    - '{"by_type":"a","one_or_many":"a","whole_or_not":7,"known_or_free":"auto","mixed_values":1}'
    - '{"by_type":1,"one_or_many":["a"],"whole_or_not":1.5,"known_or_free":"other","mixed_values":{"a":1}}'
    - '{"by_type":null,"mixed_values":null,"nested":null,"not_text":null,"titled":"l"}'
    - '{"tagged":{"kind":"circle","radius":0.5},"numbered":{"v":1,"a":"x"},"by_key":{"email":"a"}}'
    - '{"tagged":{"kind":"diamond","side":2},"numbered":{"v":2,"a":3},"by_key":{"phone":"1"}}'
    - '{"tagged":{"kind":"dot"},"overlapping":{"a":"x","b":1},"lists":[],"nested":true}'
    - '{"overlapping":{"b":1},"lists":["a"],"nested":2.5,"either":{"slug":"a"},"not_text":[1]}'
    - '{"extended":{"a":1,"b":"x"},"conditional":{"paid":true,"receipt":"r"},"lists":[1]}'
    - '{"conditional":{"paid":false,"due":3}}'
  refused:
    '{"tagged":{"kind":"circle","radius":"1"}}': '/tagged/radius: expected a number, found `"1"`'
    '{"tagged":{"kind":"cirlce"}}': '/tagged/kind: expected one of `"circle"`, `"square"`, `"diamond"`, `"dot"`, found `"cirlce"`; did you mean `"circle"`?'
    '{"one_or_many":["a",1]}': '/one_or_many/1: expected a string, found `1`'
    '{"either":{"id":1,"slug":"a"}}': '/either: `{"id":1,"slug":"a"}` fits more than one of the allowed forms, but must fit exactly one; give either `id` or `slug`, not both'
    '{"conditional":{"paid":true}}': '/conditional: missing required property `receipt`; add it as a string'
fields:
  whole:
    - '{"version":"v1","cleared":null,"owner":null,"openapi":null,"limit":1,"order":"oldest","retries":null,"page":{"size":1},"anything":null,"nothing":null}'
    - '{"version":"v1","cleared":"a","optional":"","owner":"b","openapi":1,"pydantic":"c","limit":1,"order":"newest","retries":0,"page":{"size":1},"undeclared":{"token":null}}'
  changed:
    '{"version":"v1","cleared":null}': '{"version":"v1","cleared":null,"limit":20,"order":"newest","retries":3,"page":{"size":50}}'
  refused:
    '{"version":"v1"}': 'missing required property `cleared`; add it as a string or null'
    '{"version":"v1","cleared":null,"optional":null,"never":1}': |-
      /optional: expected a string, found `null`; the property is optional, so leave it out if it has no value
      /never: no value is allowed here, found `1`; leave it out
collections:
  whole:
    - '{"counts":{"a":1,"":2},"gaps":{"a":null},"free":{"a":[null]},"open":{"id":"a","b":{"c":1}}}'
    - '{"headers":{"host":"a","x-a":"b","n-a":1},"point":[1.5,2.5],"entry":["a",1],"command":["a",1,2]}'
    - '{"single":["a"],"grid":[[1,null],[]],"tags":[],"command":[],"again":{"again":{"counts":{}}}}'
    - '{"filter":{"all":["a",{"not":{"not":"b"}}]},"nest":[[],[[]]],"price":{"amount":19.99,"currency":"EUR"}}'
    - '{"tree":{"next":{"next":null},"branches":{"a":{"cost":{"amount":0.07,"currency":"JPY"}}}}}'
  refused:
    '{"point":[1]}': '/point: expected at least 2 item(s), found 1'
    '{"tags":["a","b","a"]}': '/tags/2: `"a"` is in the array more than once; remove the repetition'
    '{"tree":{"next":{"cost":{"amount":1}}}}': '/tree/next/cost: missing required property `currency`; add it as one of `"EUR"`, `"JPY"`'
scalars:
  whole:
    - '{"signed":-9223372036854775808,"unsigned":18446744073709551615,"below":9007199254740992}'
    - '{"signed":9223372036854775807,"ratio":0.1,"level":2,"initials":"🙂🙂","pin":"0123","word":"Ærø","day":"2024-02-29"}'
  changed:
    '{"signed":9007199254740993.0,"unsigned":4e0,"level":3.0}': '{"signed":9007199254740993,"unsigned":4,"level":3}'
  refused:
    '{"signed":9223372036854775808}': '/signed: expected an integer from -9223372036854775808 to 9223372036854775807, found one outside that range'
    '{"below":9007199254740993}': '/below: expected less than 9007199254740993, found `9007199254740993`'
    '{"signed":1.5}': '/signed: expected an integer, found `1.5`'
    '{"ratio":0}': '/ratio: expected more than 0, found `0`'
    '{"price":{"amount":19.999,"currency":"EUR"}}': '/price/amount: expected a multiple of 0.01, found `19.999`'
    '{"pin":"١٢٣٤"}': '/pin: expected a string that matches `^\d{4}$`, found `"١٢٣٤"`'
    '{"word":"admin"}': '/word: expected a string that matches `^(?!admin$)\p{L}+$`, found `"admin"`'
    '{"day":"2023-02-29"}': '/day: expected the format `date`, found `"2023-02-29"`; for example `2030-01-31`'
    '{"signed":1,"signed":2}': '/signed: duplicate key `signed`'
prose:
  whole:
    - '{"choice":"<b>","[name] <tag> `":"a"}'
