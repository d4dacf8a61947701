// Package spark tests the Spark engine on a standalone cluster on loopback, and holds its benchmark against Spark SQL.
package spark
