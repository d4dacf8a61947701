package s3

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/encrypt"
	"gopkg.in/ini.v1"
)

const (
	defaultEndpoint = "s3.amazonaws.com"
	defaultAttempts = 10
)

// config is the settings of one bucket: Hadoop's first, then AWS's environment, then the AWS profile.
type config struct {
	bucket   string
	settings map[string]string
	profile  map[string]string
}

// setting gives fs.s3a.NAME, or the bucket's own value for it.
func (c config) setting(name string) string {
	return strings.TrimSpace(cmp.Or(c.settings["fs.s3a.bucket."+c.bucket+"."+name], c.settings["fs.s3a."+name]))
}

// readProfile gives the keys of the profile in AWS's config file. The client library reads only credentials from it.
func readProfile() (map[string]string, error) {
	home, _ := os.UserHomeDir()
	name := cmp.Or(os.Getenv("AWS_CONFIG_FILE"), filepath.Join(home, ".aws", "config"))
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read AWS's config file: %s", err.Error())
	}
	file, err := ini.Load(text)
	if err != nil {
		// The parser's error quotes the line, which may hold a secret.
		return nil, fmt.Errorf("%s is not a valid AWS config file", name)
	}
	profile := cmp.Or(os.Getenv("AWS_PROFILE"), "default")
	if profile != "default" || file.HasSection("profile default") {
		profile = "profile " + profile
	}
	return file.Section(profile).KeysHash(), nil
}

func (c config) region() string {
	return cmp.Or(c.setting("endpoint.region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION"), c.profile["region"])
}

func (c config) endpoint() (*url.URL, error) {
	standard := defaultEndpoint
	if strings.HasPrefix(c.region(), "cn-") {
		standard = "s3." + c.region() + ".amazonaws.com.cn"
	}
	text := cmp.Or(c.setting("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), c.profile["endpoint_url"], standard)
	switch {
	case strings.Contains(text, "://"):
	case strings.EqualFold(c.setting("connection.ssl.enabled"), "false"):
		text = "http://" + text
	default:
		text = "https://" + text
	}
	endpoint, err := url.Parse(text)
	if err != nil || endpoint.Host == "" || endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, errors.New("the S3 endpoint must have the form HOST[:PORT] or http[s]://HOST[:PORT]; check fs.s3a.endpoint and AWS_ENDPOINT_URL")
	}
	return endpoint, nil
}

func (c config) lookup() minio.BucketLookupType {
	switch strings.ToLower(c.setting("path.style.access")) {
	case "true":
		return minio.BucketLookupPath
	case "false":
		return minio.BucketLookupDNS
	}
	return minio.BucketLookupAuto
}

func (c config) attempts() (int, error) {
	text := cmp.Or(c.setting("attempts.maximum"), os.Getenv("AWS_MAX_ATTEMPTS"), c.profile["max_attempts"], strconv.Itoa(defaultAttempts))
	attempts, err := strconv.Atoi(text)
	if err != nil || attempts < 0 {
		return 0, fmt.Errorf("%q is not a number of attempts; check fs.s3a.attempts.maximum and AWS_MAX_ATTEMPTS", text)
	}
	return max(attempts, 1), nil
}

// encryption gives what new objects ask the server for, or nil for the bucket's default.
func (c config) encryption() (encrypt.ServerSide, error) {
	switch algorithm := cmp.Or(c.setting("encryption.algorithm"), c.setting("server-side-encryption-algorithm")); algorithm {
	case "":
		return nil, nil
	case "AES256":
		return encrypt.NewSSE(), nil
	case "SSE-KMS":
		return encrypt.NewSSEKMS(cmp.Or(c.setting("encryption.key"), c.setting("server-side-encryption.key")), nil)
	default:
		return nil, fmt.Errorf("pig2go does not encrypt with %s; set fs.s3a.encryption.algorithm to AES256 or SSE-KMS", algorithm)
	}
}
