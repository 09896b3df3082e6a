"""`make windows-test`: the product on the Python of Windows, under Wine."""
