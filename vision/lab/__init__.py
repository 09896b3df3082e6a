"""What only renders or trains. The box imports none of it."""
