"""Numbers, units, periods and words in English, Russian, Chinese and German."""
