package s3

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/internal/s3test"
)

// TestConfiguration makes no client, and so no request.
func TestConfiguration(t *testing.T) {
	type pairs = map[string]string
	noKeys := pairs{"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}
	for name, c := range map[string]struct {
		settings, environment pairs
		config, shared, want  string
	}{
		"environment": {want: "http://127.0.0.1:1 us-east-1 test-access-key"},
		"settings come first": {
			settings: pairs{"fs.s3a.endpoint": "127.0.0.1:2", "fs.s3a.endpoint.region": "r", "fs.s3n.awsAccessKeyId": "id", "fs.s3n.awsSecretAccessKey": "hush"},
			want:     "https://127.0.0.1:2 r id",
		},
		"the bucket's own": {
			settings: pairs{"fs.s3a.endpoint": "127.0.0.1:2", "fs.s3a.bucket.b.endpoint": "127.0.0.1:3", "fs.s3a.connection.ssl.enabled": "false"},
			want:     "http://127.0.0.1:3 ",
		},
		"profile": {
			environment: pairs{"AWS_PROFILE": "etl", "AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": "", "AWS_REGION": "", "AWS_ENDPOINT_URL": ""},
			config:      "[default]\nregion = other\n[profile etl]\nregion = r\nendpoint_url = http://127.0.0.1:4\n",
			shared:      "[etl]\naws_access_key_id = id\naws_secret_access_key = hush\n",
			want:        "http://127.0.0.1:4 r id",
		},
		"anonymous":      {settings: pairs{"fs.s3a.aws.credentials.provider": "a.AnonymousAWSCredentialsProvider"}, want: "us-east-1 ."},
		"none":           {environment: noKeys, want: "there are no credentials"},
		"half":           {settings: pairs{"fs.s3a.secret.key": "hush"}, want: "without its access key"},
		"role":           {environment: noKeys, config: "[default]\nrole_arn = x\n", want: "does not assume the role"},
		"damaged keys":   {environment: noKeys, shared: "[default]\nhush\n", want: "gives no credentials"},
		"damaged config": {config: "[default]\nhush\n", want: "not a valid AWS config file"},
		"endpoint":       {settings: pairs{"fs.s3a.endpoint": "http://me:hush@127.0.0.1:2"}, want: "must have the form"},
		"encryption":     {settings: pairs{"fs.s3a.encryption.algorithm": "SSE-C"}, want: "does not encrypt with SSE-C"},
	} {
		t.Run(name, func(t *testing.T) {
			s3test.Confine(t, "http://127.0.0.1:1", t.Setenv)
			for name, value := range c.environment {
				t.Setenv(name, value)
			}
			must(t, os.WriteFile(os.Getenv("AWS_CONFIG_FILE"), []byte(c.config), 0o600))
			must(t, os.WriteFile(os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), []byte(c.shared), 0o600))
			if got := describe(c.settings); !strings.Contains(got, c.want) || strings.Contains(got, "hush") {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func describe(settings map[string]string) string {
	profile, profileErr := readProfile()
	c := config{bucket: "b", settings: settings, profile: profile}
	endpoint, endpointErr := c.endpoint()
	_, encryptionErr := c.encryption()
	keys, err := c.credentials()
	if err != nil || profileErr != nil || endpointErr != nil || encryptionErr != nil {
		return fmt.Sprint(err, profileErr, endpointErr, encryptionErr)
	}
	value, _ := keys.GetWithContext(nil)
	return fmt.Sprintf("%s %s %s.", endpoint, c.region(), value.AccessKeyID)
}
