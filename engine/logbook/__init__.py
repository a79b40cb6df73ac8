"""What was done, and which planned session it carried out."""
