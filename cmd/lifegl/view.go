package main

import "github.com/spf13/cobra"

func newView() *cobra.Command { return &cobra.Command{Use: "view"} }
