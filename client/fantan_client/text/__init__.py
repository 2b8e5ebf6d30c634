"""Every sentence that the client itself shows, by subject. No code reads them back."""
